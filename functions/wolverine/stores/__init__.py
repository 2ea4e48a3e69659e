"""Where documents live: in the request, or in Supabase."""
