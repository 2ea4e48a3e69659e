"""The signed-in store: documents kept as typed rows in Supabase."""
