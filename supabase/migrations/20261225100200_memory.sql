create table public.memory_settings (
  like private.document_row,
  mode text check (mode in ('off', 'review', 'automatic')),
  preset text check (preset in ('standard', 'compact')),
  max_prompt_facts integer check (max_prompt_facts > 0),
  prompt_token_budget integer check (prompt_token_budget > 0),
  min_confidence double precision check (min_confidence between 0 and 1),
  similarity_threshold double precision check (similarity_threshold between 0 and 1),
  graph_enabled boolean,
  instructions text check (char_length(instructions) <= 240),
  custom_categories text[],
  extractor text check (extractor in ('builtin', 'model')),
  extraction_model text,
  provider text check (provider in ('local', 'mem0')),
  share_constraints boolean,
  settled_turns text[] not null,
  epoch text not null
);
comment on table public.memory_settings is 'What a person chose for their memory in a workspace. Null follows the operator''s default.';
comment on column public.memory_settings.settled_turns is 'Turns that were learned or dropped, and are not learned again.';
comment on column public.memory_settings.epoch is 'Changes on Forget, Pause, purge and restore. Work begun under another epoch is discarded.';
call private.document_table('public.memory_settings');

create table public.facts (
  like private.document_row,
  id text not null,
  agent_id text not null,
  content text not null check (char_length(content) between 1 and 400),
  category text not null check (char_length(category) between 1 and 32),
  status text not null check (status in ('active', 'superseded', 'retracted')),
  origin text not null check (origin in ('typed', 'conversation', 'provider')),
  evidence text check (char_length(evidence) <= 600),
  confidence double precision not null check (confidence between 0 and 1),
  confirmed boolean not null,
  superseded_by text,
  expires_at date,
  timezone text,
  conversation_id text,
  relation_subject text,
  relation_predicate text,
  relation_object text,
  created_at timestamptz not null,
  updated_at timestamptz not null,
  vector text check (char_length(vector) <= 4096),
  check (num_nulls(relation_subject, relation_predicate, relation_object) in (0, 3)),
  unique (owner_id, workspace_id, id)
);
comment on table public.facts is 'What an agent remembers about a person, and the facts that have ended. A forgotten fact has no row.';
comment on column public.facts.evidence is 'The person''s own words, from which the fact was learned.';
comment on column public.facts.superseded_by is 'The id of the fact that replaced this one.';
comment on column public.facts.expires_at is 'The last day on which the fact is recalled, counted in `timezone`.';
comment on column public.facts.conversation_id is 'When set, the only conversation in which the fact is recalled.';
comment on column public.facts.vector is 'The embedding: a model''s tag, a colon, and signed bytes in base64.';
call private.document_table('public.facts');

create table public.fact_events (
  like private.document_row,
  id text not null,
  fact_id text not null,
  agent_id text not null,
  kind text not null check (kind in ('created', 'edited', 'confirmed', 'superseded', 'retracted', 'restored', 'deleted')),
  actor text not null check (actor in ('person', 'extractor', 'provider')),
  at timestamptz not null,
  previous_content text check (char_length(previous_content) between 1 and 400)
);
comment on table public.fact_events is 'The history of facts.';
comment on column public.fact_events.fact_id is 'Not a foreign key: events outlive a forgotten fact.';
comment on column public.fact_events.previous_content is 'The wording before an edit. Forget erases it.';
call private.document_table('public.fact_events');

create table public.fact_proposals (
  like private.document_row,
  id text not null,
  agent_id text not null,
  action text not null check (action in ('add', 'replace', 'end')),
  content text not null check (char_length(content) between 1 and 400),
  category text not null check (char_length(category) between 1 and 32),
  fact jsonb check (jsonb_typeof(fact) = 'object'),
  ends text[] not null,
  evidence text check (char_length(evidence) <= 600),
  confidence double precision not null check (confidence between 0 and 1),
  reason text not null,
  created_at timestamptz not null
);
comment on table public.fact_proposals is 'Changes to memory that wait for the person.';
comment on column public.fact_proposals.fact is 'The fact that accepting would add.';
comment on column public.fact_proposals.ends is 'The ids of the facts that accepting would end.';
call private.document_table('public.fact_proposals');

create table public.conversation_epochs (
  like private.document_row,
  epoch text not null check (char_length(epoch) <= 128)
);
comment on table public.conversation_epochs is 'A token that changes when all conversations are cleared, so that a reply still on its way is not saved.';
call private.document_table('public.conversation_epochs');

create table public.conversations (
  like private.document_row,
  id text not null,
  agent_id text not null,
  title text not null,
  created_at timestamptz not null,
  updated_at timestamptz not null,
  message_count integer not null check (message_count >= 0),
  characters integer not null check (characters >= 0),
  unlearned text[] not null,
  unique (owner_id, workspace_id, id)
);
comment on table public.conversations is 'Saved conversations, least recently used first.';
comment on column public.conversations.unlearned is 'Turns that had not been learned when the conversation was last saved.';
call private.document_table('public.conversations');

create table public.messages (
  like private.document_row,
  role text not null check (role in ('user', 'assistant')),
  content text not null check (char_length(content) <= 500000),
  at timestamptz not null,
  turn_id text,
  timezone text,
  supplied jsonb not null check (jsonb_typeof(supplied) = 'array'),
  clashes jsonb not null check (jsonb_typeof(clashes) = 'array')
);
comment on table public.messages is 'The messages of saved conversations. `document` ends with the conversation''s id.';
comment on column public.messages.supplied is 'The ids of the facts that a reply was given, and why.';
comment on column public.messages.clashes is 'What a reply named that a constraint rules out.';
call private.document_table('public.messages');
