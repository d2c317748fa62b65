"""What happens to files."""

DAMAGES = {
    "empty": lambda data: b"",
    "cut": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: data[: len(data) // 3].ljust(len(data) - 9, b"\0") + data[-9:],
    "one bit": lambda data: data[:-20] + bytes([data[-20] ^ 1]) + data[-19:],
}
