"""From the candidate causes of one answer to beliefs about one child."""
