-- Connections to outside services. They belong to the person, and no admin can read them. The credentials are sealed
-- by the app with a key that the database never sees.

create table public.garmin_connections (
  like private.document_row,
  credentials text check (char_length(credentials) <= 100000),
  connected_at timestamptz,
  last_used_at timestamptz,
  expired boolean not null,
  retry_at timestamptz,
  sync_since date,
  sync_through date,
  sync_pending jsonb not null check (jsonb_typeof(sync_pending) = 'array'),
  sync_total_days integer not null check (sync_total_days >= 0),
  sync_latest date,
  sync_seen_ids text[] not null,
  sync_saved_at timestamptz
);
comment on table public.garmin_connections is 'A sealed Garmin Personal API key, and how far its sync has come.';
comment on column public.garmin_connections.expired is 'Garmin no longer takes the key.';
comment on column public.garmin_connections.retry_at is 'Garmin asked not to be called before this.';
comment on column public.garmin_connections.sync_pending is 'Spans of dates that are still to be read.';
comment on column public.garmin_connections.sync_latest is 'The latest date that Garmin had anything for.';
comment on column public.garmin_connections.sync_seen_ids is 'The newest activities fetched, so that a removed one stays away.';
call private.document_table('public.garmin_connections');

create table public.strava_connections (
  like private.document_row,
  credentials text check (char_length(credentials) <= 100000),
  connected_at timestamptz,
  last_used_at timestamptz,
  expired boolean not null,
  pending_authorization text check (char_length(pending_authorization) <= 100000)
);
comment on table public.strava_connections is 'Sealed OAuth tokens for Strava''s connector. No question or answer is kept.';
comment on column public.strava_connections.expired is 'Strava no longer renews the tokens.';
comment on column public.strava_connections.pending_authorization is 'The sealed OAuth state and PKCE verifier.';
call private.document_table('public.strava_connections');
