"""Where an account's conversations lie in Supabase."""

from wolverine.conversations.models import INDEX, TRANSCRIPTS
from wolverine.stores.supabase.layout import Layout, Table

LAYOUTS = (
    Layout(INDEX, Table("conversation_epochs", tables={"conversations": Table("conversations")}), per_workspace=True),
    Layout(TRANSCRIPTS, Table("", tables={"messages": Table("messages")}), per_workspace=True),
)
