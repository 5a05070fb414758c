"""The characters that readers put into a text as marks, and take out again.

They are noncharacters, which no text holds. Each has one meaning, since one reader may call another.
"""

# This stands at both ends of a hidden stretch inside a block of a web page.
HIDDEN_EDGE = "\ufdd0"
# This stands for a line break that the author meant, until the source's own line breaks have been tidied.
LINE_BREAK = "\ufdd1"
# This stands before a number that is shown raised.
RAISED = "\ufdd2"
# This stands for a break inside a word.
WORD_GOES_ON = "\ufdd3"
# This stands where a numbered chapter starts.
CHAPTER_START = "\ufdd4"
# This stands for the `<` of a tag that a text only names.
DISARMED_TAG = "\ufdd5"
