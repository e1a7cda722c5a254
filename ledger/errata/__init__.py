"""What stored campaigns need and new ones do not: the rules revisions, and old ways of reading words.

Nothing here may be deleted or changed while a campaign that was recorded with it can be opened.
"""
