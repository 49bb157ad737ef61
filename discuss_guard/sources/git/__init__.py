"""Asks git for trees and history, and counts rounds along its commits."""
