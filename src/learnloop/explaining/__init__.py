"""Words for the child and the tutor: feedback, lessons, the brief, optional LLM phrasing."""
