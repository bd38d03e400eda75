export const [RATES, LABELS] = ["parcel/rates.py", "parcel/labels.py"];
export const [RATE_TESTS, LABEL_TESTS] = ["tests/test_rates.py", "tests/test_labels.py"];

/** A parcel library. Its one bug: `postage` charges nothing for the last part of a kilogram. */
export const PYTEST_PROJECT = {
  "pytest.ini": "[pytest]\npythonpath = .\ntestpaths = tests\n",
  "parcel/__init__.py": "",
  [RATES]: `ZONES = {"home": 1, "near": 2, "far": 5}


def postage(grams, zone):
    if grams <= 0:
        raise ValueError("a parcel has a weight")
    kilograms = grams // 1000
    return 300 + kilograms * 100 * ZONES[zone]


def insurance(value):
    return value * 0.015


def old_tariff(grams):
    return grams // 10
`,
  [LABELS]: `def postcode(text):
    return text.replace(" ", "").upper()


def initials(name):
    return "".join(word[0] for word in name.split())
`,
  [RATE_TESTS]: `import pytest

from parcel.rates import insurance, old_tariff, postage


@pytest.mark.parametrize("grams, zone, cents", [
    (1000, "home", 400),
    (2000, "near", 700),
    (3000, "far", 1800),
])
def test_postage(grams, zone, cents):
    assert postage(grams, zone) == cents


def test_weightless_parcel_is_refused():
    with pytest.raises(ValueError):
        postage(0, "home")


def test_insurance():
    assert insurance(1000) == pytest.approx(15)


def test_old_tariff():
    assert old_tariff(250) == 25
`,
  [LABEL_TESTS]: `from parcel.labels import initials, postcode


def test_postcode_loses_spaces():
    assert postcode("AB1 2CD") == "AB12CD"


def test_postcode_is_upper_case():
    assert postcode("ab12cd") == "AB12CD"


def test_initials():
    assert initials("Ada King") == "AK"
`,
};
