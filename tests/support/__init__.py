"""What the tests share: servers, samples and runners."""
