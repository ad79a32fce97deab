"""The command's entry point, which takes over Ctrl-C before anything heavy is imported."""


def main() -> None:
    try:
        import gc
        import os
        import signal

        # In the middle of an import, KeyboardInterrupt can be swallowed, or turned into another error.
        usual = signal.getsignal(signal.SIGINT)
        if callable(usual):
            signal.signal(signal.SIGINT, lambda *_: os._exit(130))
        gc.disable()  # Until `run` begins, since imports make many objects and no garbage.
        from hadronize.cli import main as run

        signal.signal(signal.SIGINT, usual)
        run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
