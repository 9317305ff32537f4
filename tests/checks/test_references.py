import pytest

from autograde.checks.references import globals_read


def test_globals_are_found_at_the_top_and_in_nested_code():
    source = "top = first\ndef f(own):\n    return [second(x).third for x in own]"
    assert globals_read(compile(source, "", "exec")) == {"first", "second"}


@pytest.mark.parametrize("template", ["[{}]", "lambda: [{}]"])
def test_globals_are_found_past_the_first_byte_of_an_index(template):
    names = [f"name{number}" for number in range(300)]
    source = template.format(", ".join(f"{name}.of_{name}" for name in names))
    assert globals_read(compile(source, "", "eval")) == set(names)
