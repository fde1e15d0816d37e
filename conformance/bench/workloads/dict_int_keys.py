# Dicts with sparse integer keys: insert, update, probe, delete and iterate.
def deposit(seed: int, count: int) -> dict[int, int]:
    balances: dict[int, int] = {}
    for _ in range(count):
        seed = seed * 48271 % 2147483647
        account = seed % 20011 * 7919
        balances[account] = balances.get(account, 0) + seed % 97
    return balances


def close_some(balances: dict[int, int], seed: int, count: int) -> int:
    withdrawn = 0
    for _ in range(count):
        seed = seed * 16807 % 2147483647
        account = seed % 40009 * 7919
        if account in balances:
            if balances[account] % 3 == 0:
                withdrawn += balances.pop(account)
            else:
                balances[account] += 1
    return withdrawn


def classify(balances: dict[int, int], bands: dict[int, int]) -> None:
    for account, balance in balances.items():
        band = balance * 1009 + account % 7
        bands[band] = bands.get(band, 0) + 1


def main(rounds: int) -> None:
    bands: dict[int, int] = {}
    withdrawn = 0
    for r in range(rounds):
        balances = deposit(r + 1, 50000)
        withdrawn += close_some(balances, r + 101, 40000)
        classify(balances, bands)
    band_count = accounts = check = 0
    for band, count in bands.items():
        band_count += 1
        accounts += count
        check = (check + band * count) % 1000000007
    print("取出", withdrawn)
    print("分档", band_count, accounts)
    print("校验", check)


main(23)
