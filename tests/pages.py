"""Reads back what a report holds."""

import base64
import gzip
import json
import re


def data_of(path):
    packed = re.search(r'id="packed-data">([^<]*)<', path.read_text(encoding="utf-8"))[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def text_of(path):
    """The words on the page before any script has run."""
    body = re.search(r"<body>(.*?)<script", path.read_text(encoding="utf-8"), re.DOTALL)[1]
    return " ".join(re.sub("<[^>]*>", "", body).replace("&nbsp;", " ").split())


def findings_of(path):
    """The items of each finding."""
    claims = re.findall(r'class="claim">(.*?)</p>', path.read_text(encoding="utf-8"), re.DOTALL)
    return [re.findall(r'<b title="([^"]*)"', claim) for claim in claims]
