// A method of the game's that an event runs.
using System;
using System.Reflection;
using System.Runtime.ExceptionServices;

namespace Onrep {

sealed class Handler {
    public readonly MethodInfo Method;
    public readonly bool HasParameters;

    public Handler(MethodInfo method) {
        Method = method;
        HasParameters = method.GetParameters().Length > 0;
    }

    public void Run(Actor actor, object[] arguments) {
#if !NETCOREAPP
        // Mono allocates in each Invoke of a method without parameters.
        if (!HasParameters && Method.ReturnType == typeof(void)) {
            actor.Bound(Method)();
            return;
        }
#endif
        try {
            Method.Invoke(actor, arguments);
        } catch (TargetInvocationException wrapped) {
            throw Unwrapped(wrapped);
        }
    }

    /// <summary>Throws the game's own exception, with its stack.</summary>
    public static Exception Unwrapped(TargetInvocationException wrapped) {
        ExceptionDispatchInfo.Capture(wrapped.InnerException ?? wrapped).Throw();
        return wrapped;
    }
}

}
