"""Games as data: the model of a definition, and the one interpreter that plays any of them."""
