import pytest

from hexdesk.rules.travel.move_time import whole_units


@pytest.mark.parametrize("parts", [1, 2, 3, 6, 7, 12])
@pytest.mark.parametrize("price", [1, 3, 4, 12])
def test_the_parts_of_a_move_add_up_to_its_price(price, parts):
    clock, carried = 0, 0
    for move in range(1, 50 * parts + 1):
        whole, carried = whole_units(carried, price / parts)
        clock += whole
        assert clock == move * price // parts
    assert carried == 0
