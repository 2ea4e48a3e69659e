from hypothesis import given, settings
from hypothesis import strategies as st

from wolverine.stores.supabase.diffing import difference


def rewrite(table, values):
    """Applies the difference to a table of {position: row}, and counts the rows that it touched."""
    positions = sorted(table)
    gone, added = difference([table[each] for each in positions], positions, [{"value": each} for each in values])
    for position in gone:
        del table[position]
    for row in added:
        assert row["position"] not in table
        table[row.pop("position")] = row
    assert [table[each]["value"] for each in sorted(table)] == list(values)
    return len(gone), len(added)


@settings(max_examples=200)
@given(st.lists(st.lists(st.integers(0, 6), max_size=9), max_size=6))
def test_any_list_becomes_any_other_in_order(versions):
    table = {}
    for values in versions:
        rewrite(table, values)
        assert rewrite(table, values) == (0, 0)


def test_only_the_rows_that_changed_are_touched():
    table, values = {}, list(range(500))
    rewrite(table, values)
    del values[0]
    assert rewrite(table, values) == (1, 0)
    values.insert(200, "between")
    assert rewrite(table, values) == (0, 1)
    values[0], values[-1] = "first", "last"
    assert rewrite(table, values) == (2, 2)
    values.append(values.pop(0))
    assert rewrite(table, values) == (1, 1)


def test_order_survives_when_the_fractions_between_two_rows_run_out():
    table, values = {}, ["first", "last"]
    for number in range(150):
        values.insert(1, number)
        rewrite(table, values)
