"""Where the record of an account's copy at Mem0 lies in Supabase."""

from wolverine.mem0.models import MEM0
from wolverine.stores.supabase.layout import Layout, Table

LAYOUTS = (Layout(MEM0, Table("mem0_state", tables={"copies": Table("mem0_copies")}), per_workspace=True),)
