import shutil
import subprocess
from pathlib import Path

import psycopg

from tests.support.supabase_sql import MIGRATIONS, Database, empty_project
from wolverine.accounts.local.node import installed, node_environment
from wolverine.accounts.local.stack import PROJECT


def test_the_official_cli_applies_the_migrations_and_its_advisors_have_no_warning(supabase, tmp_path):
    program = installed(Path(__file__).with_name("cli")) / "node_modules/.bin/supabase"
    shutil.copytree(PROJECT, tmp_path / "supabase")
    url = empty_project(supabase) + "?sslmode=disable"
    quiet = {"HOME": str(tmp_path), "SUPABASE_TELEMETRY_DISABLED": "1", "SUPABASE_NO_UPDATE_NOTIFIER": "1"}

    def run(*arguments):
        result = subprocess.run(
            [program, *arguments], cwd=tmp_path, env=node_environment() | quiet, capture_output=True, text=True
        )
        return result.returncode, result.stdout + result.stderr

    def advise():
        return run("db", "advisors", f"--remote={url}", "--level", "info", "--fail-on", "warn")

    with psycopg.connect(url, autocommit=True) as connection:
        database = Database(connection)
        earlier_user = database.user()

        status, output = run("db", "push", f"--remote={url}", "--yes")
        assert status == 0, output
        assert database.value("select count(*) from supabase_migrations.schema_migrations") == len(MIGRATIONS)
        assert database.column("select owner_id::text from health_memory") == [earlier_user]

        status, output = advise()
        assert status == 0, output

        database.rows("create table public.careless (id int primary key)")
        status, output = advise()
        assert status != 0
        assert "careless" in output
