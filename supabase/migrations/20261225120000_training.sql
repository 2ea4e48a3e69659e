-- Training plans. They belong to the person, whichever workspace is open, and no admin can read them.

create table public.training (
  like private.document_row,
  archive_count integer not null check (archive_count >= 0)
);
comment on table public.training is 'One row a person, so that a chat can count archived plans without reading them.';
call private.document_table('public.training');

create table public.plans (
  like private.document_row,
  id text not null,
  revision text not null,
  name text not null check (char_length(name) <= 120),
  first_date date not null,
  last_date date not null,
  paused_on date,
  archived_at timestamptz,
  request jsonb,
  earlier_proposal jsonb,
  paces jsonb,
  weeks jsonb not null,
  notices text[] not null
);
comment on column public.plans.revision is 'Changes with each edit, so that a stale one can be refused.';
comment on column public.plans.request is 'What the planner was asked for. Null for a plan from the earlier Wolverine.';
comment on column public.plans.earlier_proposal is 'The earlier Wolverine''s original proposal, as it stored it.';
comment on column public.plans.paces is 'In seconds a kilometre. Null when there was no recent race.';

create table public.plan_sessions (
  like private.document_row,
  plan_id text not null,
  id text not null,
  date date not null,
  kind text not null check (kind in ('easy', 'long', 'quality', 'strength', 'race', 'recovery')),
  workout text not null,
  distance_m integer check (distance_m > 0),
  duration_s integer check (duration_s > 0),
  repeats jsonb,
  status text not null check (status in ('planned', 'completed', 'skipped')),
  moved_from date,
  original jsonb,
  reflection_effort text check (reflection_effort in ('easy', 'steady', 'hard')),
  reflection_note text check (char_length(reflection_note) <= 1000),
  reflection_updated_on date,
  link_source text check (link_source in ('manual', 'garmin', 'strava', 'file')),
  link_source_id text,
  link_linked_on date,
  check (status = 'completed' or (reflection_effort is null and link_source is null))
);
comment on column public.plan_sessions.distance_m is 'The target. What was really run is in the linked activity.';
comment on column public.plan_sessions.original is 'The target as it was proposed, while it is lightened.';
comment on column public.plan_sessions.link_source_id is
  'With link_source, an activity. It is no foreign key: a link outlives its activity, and then reads as unavailable.';

create table public.plan_adjustments (
  like private.document_row,
  plan_id text not null,
  id text not null,
  kind text not null check (kind in ('lighter', 'way_back')),
  week date not null,
  applied_on date not null,
  scale double precision not null check (scale > 0 and scale <= 1),
  session_ids text[] not null
);
comment on column public.plan_adjustments.week is 'The Monday of its first week.';

create table public.archived_plans (like public.plans including constraints including comments);
create table public.archived_plan_sessions (like public.plan_sessions including constraints including comments);
create table public.archived_plan_adjustments (like public.plan_adjustments including constraints including comments);

comment on table public.plans is 'A person''s one active training plan.';
comment on table public.plan_sessions is 'The sessions of the active plan, with their reflections and links.';
comment on table public.plan_adjustments is 'The active plan''s lighter weeks, and its ways back after a break.';
comment on table public.archived_plans is 'Plans that were replaced or put away, as they were left.';
comment on table public.archived_plan_sessions is 'The sessions of archived plans.';
comment on table public.archived_plan_adjustments is 'The lighter weeks of archived plans.';

call private.document_table('public.plans');
call private.document_table('public.plan_sessions');
call private.document_table('public.plan_adjustments');
call private.document_table('public.archived_plans');
call private.document_table('public.archived_plan_sessions');
call private.document_table('public.archived_plan_adjustments');
