"""Takes the wheel's version and its jar from the Maven project around this folder."""

import subprocess
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CHECKOUT = Path(__file__).resolve().parent.parent


def version() -> str:
    pom = ElementTree.parse(CHECKOUT / "pom.xml")
    return pom.findtext("{*}version", "").replace("-SNAPSHOT", ".dev0")


class CarryJar(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        jar = subprocess.check_output([CHECKOUT / "bin/punctual", "jar"], encoding="utf-8")
        if version != "editable":  # That kind finds the checkout's jar, which stays current.
            build_data["force_include"][jar.strip()] = "punctual/punctual.jar"
        build_data["extra_metadata"][str(CHECKOUT / "LICENSE")] = "LICENSE"
