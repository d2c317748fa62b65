"""The trainer: drills, mistakes that return, the daily ten, the rating and the coach."""
