class DeployError(Exception):
    """What stopped the command, in words for the operator."""
