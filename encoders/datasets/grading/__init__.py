"""Read a label or a model's reply, and grade it.

text ─▶ layout ─▶ symbols ─▶ sentences and idioms ─▶ moves and claims ─▶ final answer ─▶ surroundings ─▶ grade

Reading never sees the solution, so no reply can be read in whichever way would earn credit.
"""
