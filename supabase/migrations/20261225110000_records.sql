-- Health records. They belong to the person, whichever workspace is open, and no admin can read them.

create table public.profiles (
  like private.document_row,
  name text not null check (char_length(name) <= 120),
  goal text not null check (char_length(goal) <= 400),
  minutes_available integer check (minutes_available between 1 and 1440),
  units text not null check (units in ('km', 'mi')),
  timezone text,
  baseline_weekly_km double precision check (baseline_weekly_km between 0 and 400),
  baseline_longest_km double precision check (baseline_longest_km between 0 and 400),
  baseline_days_per_week integer check (baseline_days_per_week between 0 and 7),
  baseline_recorded_on date,
  race_name text check (char_length(race_name) <= 120),
  race_date date,
  race_distance_m integer check (race_distance_m > 0)
);
comment on table public.profiles is 'What a person says about themselves, their running and their next race.';
comment on column public.profiles.minutes_available is 'Time to train on an ordinary day.';
call private.document_table('public.profiles');

create table public.activities (
  like private.document_row,
  id text not null,
  date date not null,
  start time,
  start_utc timestamptz,
  sport text not null check (
    sport in ('run', 'ride', 'swim', 'walk', 'hike', 'strength', 'cardio', 'yoga', 'row', 'ski', 'other')
  ),
  name text not null check (char_length(name) <= 120),
  duration_s integer check (duration_s > 0),
  distance_m integer check (distance_m > 0),
  average_heart_rate integer check (average_heart_rate between 20 and 250),
  source text not null check (source in ('manual', 'garmin', 'strava', 'file')),
  source_id text not null,
  import_id text,
  updated_at timestamptz,
  unique (owner_id, workspace_id, id),
  unique (owner_id, workspace_id, source, source_id)
);
comment on table public.activities is 'Runs and other training, without GPS tracks. Null is unknown.';
comment on column public.activities.date is 'The local date on which it began.';
comment on column public.activities.start is 'The local time at which it began.';
comment on column public.activities.source_id is 'The source''s own id, or one made from the start.';
comment on column public.activities.updated_at is 'When a manual activity was logged or last corrected.';
call private.document_table('public.activities');

create table public.check_ins (
  like private.document_row,
  date date not null,
  energy integer check (energy between 1 and 5),
  stress integer check (stress between 1 and 5),
  soreness integer check (soreness between 1 and 5),
  sleep_hours double precision check (sleep_hours between 0 and 24),
  note text not null check (char_length(note) <= 2000),
  unique (owner_id, workspace_id, date)
);
comment on table public.check_ins is 'How a person said they felt, once for each date.';
call private.document_table('public.check_ins');

create table public.wearable_days (
  like private.document_row,
  date date not null,
  sleep_minutes integer check (sleep_minutes between 1 and 1440),
  resting_heart_rate integer check (resting_heart_rate between 20 and 250),
  hrv integer check (hrv between 1 and 400),
  steps integer check (steps > 0),
  body_battery integer check (body_battery between 1 and 100),
  source text not null check (source in ('manual', 'garmin', 'strava', 'file')),
  import_id text
);
comment on table public.wearable_days is 'What each import added to a date. For one measure, the highest position stands.';
comment on column public.wearable_days.sleep_minutes is 'The night that ended on this date.';
comment on column public.wearable_days.hrv is 'The night''s average, in milliseconds.';
call private.document_table('public.wearable_days');

create table public.imports (
  like private.document_row,
  id text not null,
  at timestamptz not null,
  formats text[] not null,
  activities integer not null check (activities >= 0),
  days integer not null check (days >= 0),
  first_date date not null,
  last_date date not null,
  unique (owner_id, workspace_id, id)
);
comment on table public.imports is 'Saved imports, each of which can be undone.';
call private.document_table('public.imports');

create table public.latest_records (
  like private.document_row,
  activities jsonb not null check (jsonb_typeof(activities) = 'array'),
  check_ins jsonb not null check (jsonb_typeof(check_ins) = 'array'),
  days jsonb not null check (jsonb_typeof(days) = 'array')
);
comment on table public.latest_records is 'Derived: copies of the latest records, so that a chat need not load them all.';
call private.document_table('public.latest_records');

create table public.monthly_totals (
  like private.document_row,
  first_date date not null,
  last_date date not null check (last_date >= first_date),
  check_ins integer not null,
  days integer not null,
  sports jsonb not null check (jsonb_typeof(sports) = 'array'),
  measures jsonb not null check (jsonb_typeof(measures) = 'array')
);
comment on table public.monthly_totals is 'Derived: the sums of each month that has records.';
comment on column public.monthly_totals.first_date is 'The date of the month''s first record.';
call private.document_table('public.monthly_totals');
