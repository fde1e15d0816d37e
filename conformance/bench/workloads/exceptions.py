# Exceptions in a loop: thrown across calls, caught by type, with a cleanup clause on the way.
stats = {"收尾": 0}


def check_quantity(quantity: int) -> int:
    if quantity % 5 == 0:
        raise ValueError("数量不合规")
    return quantity


def check_slot(slot: int) -> int:
    if slot >= 56:
        raise IndexError("没有这个货位")
    return slot


def process(order: int) -> int:
    try:
        return check_quantity(order % 1000) + check_slot(order // 1000 % 64)
    finally:
        stats["收尾"] += 1


def main(orders: int) -> None:
    seed = 17
    total = bad_quantity = bad_slot = 0
    last = ""
    for _ in range(orders):
        seed = seed * 48271 % 2147483647
        try:
            total += process(seed)
        except ValueError as error:
            bad_quantity += 1
            last = error.args[0]
        except IndexError:
            bad_slot += 1
    print("合计", total)
    print("出错", bad_quantity, bad_slot, last)
    print("收尾", stats["收尾"])


main(1200000)
