"""What is public: status, the two documents and the page."""
