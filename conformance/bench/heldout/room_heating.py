# Simulation: heat spreads through a room from radiators that a thermostat switches on and off.
LENGTH, WIDTH = 48, 32
OUTSIDE = -5.0
seed = 1822
radiators = []
for _ in range(40):
    seed = seed * 48271 % 2147483647
    radiators.append((seed % (WIDTH - 2) + 1, seed // 100 % (LENGTH - 2) + 1))


def spread(heat: list[list[float]], rate: float) -> list[list[float]]:
    updated = [row[:] for row in heat]
    for y in range(1, WIDTH - 1):
        for x in range(1, LENGTH - 1):
            around = heat[y - 1][x] + heat[y + 1][x] + heat[y][x - 1] + heat[y][x + 1]
            updated[y][x] += rate * (around - 4 * heat[y][x])
    return updated


heat = [[OUTSIDE] * LENGTH for _ in range(WIDTH)]
on = True
switches = 0
energy = 0.0
for minute in range(1, 2401):
    if on:
        for y, x in radiators:
            rise = (60 - heat[y][x]) * 0.2
            heat[y][x] += rise
            energy += rise
    heat = spread(heat, 0.2)
    reading = heat[WIDTH // 2][LENGTH // 2]
    if (on and reading > 22) or (not on and reading < 19):
        on = not on
        switches += 1
    if minute % 800 == 0:
        mean = sum([sum(row) for row in heat]) / (LENGTH * WIDTH)
        print(f"第{minute}分钟", int(reading * 1000), int(mean * 1000))
print("切换", switches, "耗电", int(energy))
