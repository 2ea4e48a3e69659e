"""Accounts on this computer: PostgreSQL and @supabase/lite on loopback."""
