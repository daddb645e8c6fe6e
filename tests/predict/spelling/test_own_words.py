from foretype.predict.spelling.own_words import most_like_in_sorted


def test_a_short_list_is_searched_whole_and_a_long_one_around_the_word():
    few = ["aaa", "okonkwo", "zzz"]
    assert most_like_in_sorted("pkonkwo", few) == [1]
    many = sorted([*few, *(f"{first}{n}" for first in "bx" for n in range(5000))])
    assert [many[place] for place in most_like_in_sorted("okonko", many)] == ["okonkwo"]
