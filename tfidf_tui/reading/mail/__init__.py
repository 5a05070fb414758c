"""Mail: from raw messages to documents, with quoted text and signatures labelled as asides."""
