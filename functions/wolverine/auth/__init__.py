"""Who is calling, and so which store a request works on."""
