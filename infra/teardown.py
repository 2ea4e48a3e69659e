"""Removes a deployment. Each step skips what is already gone, so it can be run again."""

from collections.abc import Callable

from infra.errors import DeployError
from infra.target import Target


def teardown(target: Target, confirm: Callable[[str], str] | None, dry_run: bool) -> None:
    say, stack = target.say, target.stack
    has_bundles = target.bundles.exists()
    if not (stack.status or has_bundles or target.secrets.values):
        say(f"There is nothing of {target}.")
        return
    say(
        f"This removes {target}: the site, its logs, bundles and secrets. Supabase is not touched.\n"
        "Browsers keep signed-out data under the site's address, so whoever has no export loses it.\n"
        "Saved connections become unreadable when the KMS key goes, 30 days from now."
    )
    if dry_run:
        say("Nothing was changed.")
        return
    if confirm and confirm(f"Type {stack.name} to go on: ").strip() != stack.name:
        raise DeployError("Nothing was removed.")
    stack.settle()
    if (name := stack.resource("PageBucket")) and (page := target.bucket(name)).exists():
        page.keep_only(())  # CloudFormation deletes only an empty bucket.
    stack.delete()
    if has_bundles:
        target.bundles.delete()
    target.secrets.remove(list(target.secrets.values))
    say("Removed.")
