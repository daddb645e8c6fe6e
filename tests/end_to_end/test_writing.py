import time

from tests.end_to_end.desktop import wait_until


def test_a_paragraph_is_written_with_suggestions_and_a_name_is_known_after_a_restart(
    start, tmp_path
):
    letter, reply = tmp_path / "letter.txt", tmp_path / "reply.txt"
    editor = start(letter)
    editor.focus()
    editor.wait_for_suggestions(letter)
    editor.type(
        "Thank you very m\tfor the informa\t, Okonkwo. Please let me k\tif you have any qu\t. "
    )
    editor.type("I look forw\tto heari\tfrom you and Okonkwo as soon as p\t.")
    assert editor.save(letter).strip() == (
        "Thank you very much for the information, Okonkwo. Please let me know if you have any "
        "questions. I look forward to hearing from you and Okonkwo as soon as possible."
    )
    editor.press("ctrl+w")
    editor.quit()

    editor = start(reply)
    editor.focus()
    editor.wait_for_suggestions(reply)
    editor.type("Ask you and Oko\t")
    assert editor.save(reply) == "Ask you and Okonkwo "
    editor.quit()


def test_text_comes_back_after_a_kill(start, home, tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_bytes(b"saved\r\n")
    editor = start(letter)
    editor.focus()
    editor.type("not yet ")
    editor.press("ctrl+n")
    editor.focus("Untitled")
    editor.type("a draft with no name")
    wait_until(lambda: len(list(home.rglob("*.journal"))) == 2)
    time.sleep(2)  # As far behind as recovery may be.
    editor.kill()
    assert letter.read_bytes() == b"saved\r\n"

    editor = start()
    editor.focus(r"Untitled\*")
    editor.press("ctrl+a", "ctrl+x", "ctrl+Prior", "ctrl+End", "ctrl+v")
    editor.save(letter)
    assert letter.read_bytes() == b"not yet saved\r\na draft with no name"
    editor.quit()
    assert not list(home.rglob("*.journal"))


def test_being_told_to_stop_keeps_every_last_key(start, home):
    editor = start()
    editor.focus()
    editor.type("x")
    editor.focus(r"Untitled\*")
    editor.process.terminate()
    editor.expect_clean_exit()
    assert '["x"]' in next(home.rglob("*.journal")).read_text()


def test_a_second_start_opens_a_tab_in_the_first_unless_its_profile_differs(start, tmp_path):
    first = start()
    first.focus()
    start(tmp_path / "second.txt").expect_clean_exit()
    first.focus("second.txt")
    other = start("--profile", "work")
    other.focus("work")
    other.quit()
    first.focus()
    first.quit()


def test_a_profile_is_created_by_single_keys(start, home):
    editor = start()
    editor.focus()
    editor.press("alt")
    editor.open_menu("w")
    editor.open_menu("r")
    editor.press("n")
    editor.focus("New Profile")
    editor.type("school")
    editor.press("Return")
    editor.focus("school")
    editor.quit()
    assert (home / "profiles" / "school").is_dir()
