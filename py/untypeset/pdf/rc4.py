"""The RC4 cipher. pdfminer's takes time that grows with the square of the length."""

from itertools import cycle, islice


def rc4(key: bytes, data: bytes) -> bytes:
    state = list(range(256))
    j = 0
    for i, byte in enumerate(islice(cycle(key), 256)):
        j = (j + state[i] + byte) & 255
        state[i], state[j] = state[j], state[i]
    plain = bytearray()
    j = 0
    for i, byte in zip(cycle([*range(1, 256), 0]), data):
        first = state[i]
        j = (j + first) & 255
        second = state[i] = state[j]
        state[j] = first
        plain.append(byte ^ state[(first + second) & 255])
    return bytes(plain)
