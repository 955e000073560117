"""The `.puzzle` language: declarations, rules, facts and testimony, in a fixed part of English."""
