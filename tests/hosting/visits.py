from zipfile import ZipFile


def assign_a_class(screen):
    """The upload exists on one replica alone."""
    roster = {"name": "class.csv", "mimeType": "text/csv", "buffer": b"Student ID,Name\n7,Ada\n"}
    screen.page.locator("[type=file]").set_input_files(roster)
    with screen.page.expect_download() as pending:
        screen.page.get_by_role("button", name="Download the assignment").click()
    assert "assignment.json" in ZipFile(pending.value.path()).namelist()
