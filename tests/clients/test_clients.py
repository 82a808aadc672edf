"""Real LanguageTool clients against a local `corrigo serve`. Start it with run.sh.

Every client is given the server's URL, because their defaults use the public service or download Java
programs.
"""

import os
import re
import subprocess
import sys
import unittest

import language_tool_python
from pylanguagetool import api

WRONG = "🎉 I will recieve teh parcel tomorrow."
RIGHT = "🎉 I will receive the parcel tomorrow."

# What languagetool-rust 3.0.1 cannot deserialise without, its `unstable` feature included.
RUST_LANGUAGES = [{"name": str, "code": str, "longCode": str}]
RUST_RESPONSE = {
    "software": {
        "apiVersion": int,
        "buildDate": str,
        "name": str,
        "premium": bool,
        "status": str,
        "version": str,
    },
    "language": {"code": str, "name": str, "detectedLanguage": {"code": str, "name": str}},
    "matches": [
        {
            "context": {"length": int, "offset": int, "text": str},
            "contextForSureMatch": int,
            "ignoreForIncompleteSentence": bool,
            "length": int,
            "message": str,
            "offset": int,
            "replacements": [{"value": str}],
            "rule": {
                "category": {"id": str, "name": str},
                "description": str,
                "id": str,
                "issueType": str,
            },
            "sentence": str,
            "shortMessage": str,
            "type": {"typeName": str},
        }
    ],
}


def shape(value, model):
    """The types of those parts of `value` that `model` names."""
    if isinstance(model, dict):
        return {key: shape(value[key], part) for key, part in model.items()}
    if isinstance(model, list):
        return [shape(value[0], model[0])]
    return type(value)


class Clients(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        os.environ["no_proxy"] = "127.0.0.1"
        command = [os.environ["CORRIGO"], "serve", "--port", "0", "--backend", "cpu"]
        server = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        cls.addClassCleanup(server.communicate)
        cls.addClassCleanup(server.terminate)
        line = server.stderr.readline()
        address = re.match(r"Listening on (http://127\.0\.0\.1:\d+/)", line)
        if not address:
            raise RuntimeError(f"the server did not start: {line}")
        cls.root = address[1]
        cls.url = cls.root + "v2/"

    def test_language_tool_python_corrects_after_an_emoji(self):
        with language_tool_python.LanguageTool("en-GB", remote_server=self.root) as tool:
            self.assertEqual(tool.correct(WRONG), RIGHT)
            self.assertEqual(tool.check(RIGHT), [])

    def test_language_tool_python_turns_spelling_off(self):
        with language_tool_python.LanguageTool("auto", remote_server=self.root) as tool:
            text = "I will recieve it tomorrow."
            self.assertEqual([match.matched_text for match in tool.check(text)], ["recieve"])
            tool.disable_spellchecking()
            self.assertEqual(tool.check(text), [])

    def test_pylanguagetool_filters_by_its_word_list(self):
        answer = api.check(WRONG[2:], api_url=self.url, lang="auto", pwl=["teh"])
        self.assertEqual([it["replacements"][0]["value"] for it in answer["matches"]], ["receive"])

    def test_pylanguagetool_is_told_why_german_fails(self):
        with self.assertRaisesRegex(ValueError, "only English"):
            api.check("Guten Tag.", api_url=self.url, lang="de-DE")

    def test_pylanguagetools_command_prints_the_fix(self):
        command = [os.path.join(os.path.dirname(sys.executable), "pylanguagetool")]
        command += ["--api-url", self.url, "--no-color"]
        printed = subprocess.run(command, input=WRONG[2:], capture_output=True, text=True)
        self.assertIn("I will receive teh parcel", printed.stdout, printed.stderr)

    def test_languagetool_rust_finds_its_fields(self):
        answer = api.check(WRONG, api_url=self.url, lang="en-US")
        self.assertEqual(shape(answer, RUST_RESPONSE), RUST_RESPONSE)
        self.assertEqual(shape(api.get_languages(self.url), RUST_LANGUAGES), RUST_LANGUAGES)


if __name__ == "__main__":
    unittest.main()
