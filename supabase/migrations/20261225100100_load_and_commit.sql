-- The store's two calls. They run with the caller's rights and know no table by name.
-- A span is {workspace_id, first, past}: the documents whose keys lie from `first` up to, but not including, `past`.

create function private.revisions(me uuid, workspace uuid) returns jsonb
language plpgsql stable set search_path = '' as $$
begin
  if not exists (select from public.health_memory where owner_id = me and workspace_id = workspace) then
    raise sqlstate 'PT403' using message = 'not_a_member';
  end if;
  return (select jsonb_object_agg(workspace_id, revisions) from public.health_memory
          where owner_id = me and workspace_id in (me, workspace));
end $$;

create function private.documents_in(me uuid, spans jsonb) returns jsonb
language plpgsql stable set search_path = '' as $$
declare
  span jsonb;
  heads jsonb := '{}';
begin
  for span in select jsonb_array_elements(spans) loop
    heads := heads || (
      select coalesce(jsonb_object_agg(key, jsonb_build_object('version', version, 'revision', revision)), '{}')
      from public.documents
      where owner_id = me and workspace_id = (span->>'workspace_id')::uuid
        and key >= span->>'first' and key < span->>'past');
  end loop;
  return heads;
end $$;

-- Stable, so that all of its queries see the database at one moment.
create function public.load_documents(workspace uuid, spans jsonb) returns text
language plpgsql stable set search_path = '' set timezone = 'UTC' set extra_float_digits = 1 as $$
declare
  me uuid := private.caller();
  revisions jsonb := private.revisions(me, workspace);
  span jsonb;
  target text;
  part json;
  parts json[] := '{}';
begin
  for span, target in select s, jsonb_array_elements_text(s->'tables') from jsonb_array_elements(spans) s loop
    execute format(
      'select coalesce(json_agg(t order by document, position), ''[]'') from public.%I t
       where owner_id = $1 and workspace_id = $2 and document >= $3 and document < $4', target)
    into part using me, (span->>'workspace_id')::uuid, span->>'first', span->>'past';
    parts := parts || part;
  end loop;
  return json_build_object('revisions', revisions, 'documents', private.documents_in(me, spans), 'parts', parts);
end $$;
comment on function public.load_documents is 'The caller''s documents in the spans, and the rows of each span''s tables in turn. JSON as text, which nothing on the way parses.';

create function public.commit_documents(workspace uuid, changes jsonb) returns jsonb
language plpgsql set search_path = '' as $$
declare
  me uuid := private.caller();
  step jsonb;
begin
  perform from public.health_memory where owner_id = me and workspace_id = me for no key update;
  perform private.revisions(me, workspace);
  if private.documents_in(me, changes->'spans') is distinct from changes->'expected' then
    -- Not 40001, which PostgREST would retry.
    raise sqlstate 'PT409' using message = 'stale_revision';
  end if;

  for step in select jsonb_array_elements(changes->'removals') loop
    delete from public.documents
    where owner_id = me and workspace_id = (step->>'workspace_id')::uuid
      and key >= step->>'first' and key < step->>'past' and not step->'keep' ? key;
  end loop;

  insert into public.documents (owner_id, workspace_id, key, version, revision)
  select me, d.workspace_id, d.key, d.version, d.revision
  from jsonb_populate_recordset(null::public.documents, changes->'documents') d
  on conflict (owner_id, workspace_id, key)
  do update set version = excluded.version, revision = excluded.revision, updated_at = now();

  -- A changed row is deleted and inserted again. Deletes come first, so that rows can swap places.
  for step in select jsonb_array_elements(changes->'deletes') loop
    execute format('delete from public.%I where owner_id = $1 and workspace_id = $2 and document = $3 and position = any($4)', step->>'table')
    using me, (step->>'workspace_id')::uuid, step->>'document',
      array(select jsonb_array_elements_text(step->'positions')::double precision);
  end loop;

  for step in select jsonb_array_elements(changes->'inserts') loop
    execute format(
      'insert into public.%1$I (owner_id, workspace_id, %2$s) select $1, $2, %2$s from jsonb_populate_recordset(null::public.%1$I, $3)',
      step->>'table', (select string_agg(quote_ident(name), ', ') from jsonb_object_keys(step->'rows'->0) name))
    using me, (step->>'workspace_id')::uuid, step->'rows';
  end loop;

  update public.health_memory root set revisions = root.revisions || fresh.value, updated_at = now()
  from jsonb_each(changes->'revisions') fresh
  where root.owner_id = me and root.workspace_id = fresh.key::uuid;
  return private.revisions(me, workspace);
end $$;
comment on function public.commit_documents is 'Applies all of the changes, or none if a document in the spans is not as expected.';

revoke all on function private.revisions, private.documents_in, public.load_documents, public.commit_documents from public, anon;
grant execute on function private.revisions, private.documents_in, public.load_documents, public.commit_documents to authenticated;
