"""Figures for a trained model, and the gate that judges them. Nothing here touches a registry."""
