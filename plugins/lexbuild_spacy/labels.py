def to_ud(s, c):
    return s
