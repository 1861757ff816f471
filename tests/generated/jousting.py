def scenario(rng, per_side=2, speed=1, rounds=30):
    knights = []
    for number in range(1, per_side + 1):
        figures = {"hp": rng.randint(5, 15), "skill": rng.randint(0, 5), "speed": 3 * speed}
        x = rng.randint(1, 6) * speed
        knights.append({"name": f"Rose {number}", "side": "Red", "at": [-x, 0]} | figures)
        knights.append({"name": f"Thorn {number}", "side": "Blue", "at": [x, 0]} | figures)
    return {"system": "jousting", "rules": {"max_rounds": rounds}, "knight": knights}
