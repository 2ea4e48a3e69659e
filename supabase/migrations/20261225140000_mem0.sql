create table public.mem0_state (
  like private.document_row,
  allowed text check (char_length(allowed) <= 300),
  started boolean not null,
  failure text check (char_length(failure) <= 300)
);
comment on table public.mem0_state is 'Whether a person lets Mem0 handle their memory in a workspace.';
comment on column public.mem0_state.allowed is 'The destination that they agreed to by name.';
comment on column public.mem0_state.started is 'They have sent a message since choosing it.';
comment on column public.mem0_state.failure is 'Why the last call failed, if it did.';
call private.document_table('public.mem0_state');

create table public.mem0_copies (
  like private.document_row,
  agent_id text not null check (char_length(agent_id) between 1 and 128),
  stamps text[] not null,
  complete boolean not null,
  unsettled_until timestamptz
);
comment on table public.mem0_copies is 'What Mem0 may hold for each agent, kept until Mem0 confirms that it is gone.';
comment on column public.mem0_copies.stamps is 'Each is a fact''s id and the time of its last change.';
comment on column public.mem0_copies.complete is 'Mem0 was seen to hold these and nothing else.';
comment on column public.mem0_copies.unsettled_until is 'Until when an unanswered extraction may still store something.';
call private.document_table('public.mem0_copies');
