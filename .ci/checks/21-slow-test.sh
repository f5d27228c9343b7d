make slow-test
