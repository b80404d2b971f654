"""What the pictures of shapes share: parts that an author describes, and how each is drawn and said."""
