from tfidf_tui.cli.main import run

run()
