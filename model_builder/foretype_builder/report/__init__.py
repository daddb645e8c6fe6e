"""`foretype report`: a corpus's figures, and the page that shows them."""
