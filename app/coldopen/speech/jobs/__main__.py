import sys

from coldopen.speech.jobs import main

main(sys.argv[1])
