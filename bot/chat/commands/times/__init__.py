"""Reading the times and time zones that members type."""
