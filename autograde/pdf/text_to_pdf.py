"""Run as a program, this sets the plain text on its input as a PDF on its output."""

import sys

from autograde.pdf.typesetting import typeset

if __name__ == "__main__":
    sys.stdout.buffer.write(typeset("#body", body=sys.stdin.buffer.read().decode()))
