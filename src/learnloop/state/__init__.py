"""The fold from events to what is believed about a learner."""
