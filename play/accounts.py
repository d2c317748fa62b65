"""Signing up, in and out. Signing up gives a guest's own row a name and password, so nothing has to move."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, views
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from play.access import PASSWORD_BACKEND
from play.apps import close_sockets
from play.limits import HOUR, client_address, seconds_to_wait
from play.models import Player
from play.refusals import too_many


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = ["username"]
        help_texts = {"username": "Letters, digits and @ . + - _"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, initial={"username": ""}, **kwargs)
        self.fields["username"].widget.attrs["autocomplete"] = "username"
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].help_text = ""


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def sign_up(request: HttpRequest) -> HttpResponse:
    # A fresh copy, because even a form that fails writes into its instance.
    guest = Player.objects.filter(pk=request.user.pk or 0, is_guest=True).first()
    if request.user.is_authenticated and not guest:
        return redirect("settings")
    form = SignUpForm(request.POST if request.method == "POST" else None, instance=guest)
    if form.is_valid():
        if wait := seconds_to_wait(
            f"sign-ups:{client_address(request)}", settings.LIMITS.sign_ups_per_hour, HOUR
        ):
            return too_many(request, "Too many accounts have been made from your address.", wait)
        player = form.save(commit=False)
        player.is_guest = False
        try:
            with transaction.atomic():
                player.save()
        except IntegrityError:
            form.add_error("username", "Somebody took that name a moment ago.")
        else:
            login(request, player, PASSWORD_BACKEND)
            messages.success(request, f"Welcome, {player.username}. Your hands and settings are kept.")
            return redirect("table")
    return render(request, "play/sign_up.html", {"form": form})


class SignIn(views.LoginView):
    template_name = "play/sign_in.html"

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        previous = self.request.user.pk
        response = super().form_valid(form)
        if previous:
            close_sockets(previous)
        return response


class ChangePassword(SuccessMessageMixin, views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "play/change_password.html"
    success_url = reverse_lazy("settings")
    success_message = "Your password is changed."

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if getattr(request.user, "is_guest", False):
            return redirect("sign-up")
        return super().get(request, *args, **kwargs)
