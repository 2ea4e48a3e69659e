"""What every request passes through: limits, headers, logs and the error shape."""
