"""The arithmetic behind the reports and the views. Each function takes a working set, and changes nothing."""
