"""From source files to a grouped, split data set: fetching, reading, checking and negatives."""
