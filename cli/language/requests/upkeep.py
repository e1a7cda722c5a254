"""Requests about files and the program itself."""

from __future__ import annotations

from dataclasses import KW_ONLY
from typing import Annotated

from cli.language.requests.base import Batch, Request
from ledger.engine.fields import Holds


class Backup(Request, words="backup", handler="files.backup"):
    file: str
    _: KW_ONLY
    force: bool = False


class Restore(Request, words="restore", handler="files.restore"):
    file: str


class Merge(Request, words="merge", handler="merge.merge_copy"):
    file: str
    _: KW_ONLY
    accept: bool = False


class Rebuild(Request, words="rebuild", handler="files.rebuild"):
    pass


class Import(Batch, words="import", handler="importing.import_characters"):
    _: KW_ONLY
    update: bool = False
    hidden: bool = False


class Run(Batch, words="run", handler="script.run_file"):
    _: KW_ONLY
    again: bool = False


class Demo(Request, words="demo", handler="demo.demo"):
    folder: str | None = None


class Help(Request, words="help", handler="help.explain"):
    topic: Annotated[str, Holds("command")] | None = None
    word: str | None = None


class Completion(Request, words="completion", handler="completion.print_script"):
    shell: Annotated[str, Holds("word", words=("bash", "zsh", "fish"))] | None = None
