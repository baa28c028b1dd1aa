"""The app's main jobs, from whichever install runs this."""

from pathlib import Path

from serving import Served

with Served(Path("app-data")) as app:
    for path in ("/", "/app/web/main.js", "/display/web/table.js"):
        assert app.request("GET", path).status == 200, path
    assert app.ask("values", position="5:A.-.J.- 3:J.-.A.- 2:Q.Q.-.- trump:S")["scene"]["values"]
    assert app.ask("rulesets")["examples"]
    assert app.work("check")["isSound"]
    assert app.ask("match", match=app.work("new-match")["match"])["scene"]["seats"][0]["cards"]
    made = app.work("puzzles", count=1, kinds=["counting"])
    assert "<script" in app.ask("page", set=made["set"])["html"]
